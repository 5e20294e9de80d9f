/* version.c: the version at run time. */
#include <morris/base.h>

#define SPELL(number) #number
#define DOTTED(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

const char *morris_version(void)
{
    return DOTTED(MORRIS_VERSION_MAJOR, MORRIS_VERSION_MINOR, MORRIS_VERSION_PATCH);
}

uint32_t morris_version_number(void)
{
    return MORRIS_VERSION_NUMBER;
}
