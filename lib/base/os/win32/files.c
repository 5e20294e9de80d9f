/* files.c: files on Windows. Paths are converted from UTF-8 for the wide API, so the process's code
 * page does not matter. */
#include "base/os_files.h"

#include "base/numeric.h"

#include <errno.h>
#include <wchar.h>
#include <windows.h>

constexpr int PATH_CAPACITY = 4096;

/* What an mrs_file points to. Windows has no calls relative to a directory handle, so a directory
 * is its absolute path. */
typedef struct open_file {
    HANDLE handle; /* Of a file, or of a directory's lock file while it is locked. */
    bool is_directory;
    wchar_t path[];
} open_file;

static int get_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

/* Converts `path` to an absolute one with the prefix that lifts the limit of 260 characters. */
static int convert_path(const char *path, wchar_t out[static PATH_CAPACITY])
{
    wchar_t relative[PATH_CAPACITY], absolute[PATH_CAPACITY];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, relative, PATH_CAPACITY))
        return get_errno();
    DWORD length = GetFullPathNameW(relative, PATH_CAPACITY, absolute, nullptr);
    if (!length)
        return get_errno();
    if (length + wcslen(L"\\\\?\\UNC") >= PATH_CAPACITY)
        return ENAMETOOLONG;
    bool has_drive = absolute[1] == L':';
    bool is_network_share = !has_drive && absolute[2] != L'?' && absolute[2] != L'.';
    wcscpy(out, has_drive ? L"\\\\?\\" : is_network_share ? L"\\\\?\\UNC" : L"");
    wcscat(out, absolute + is_network_share);
    return 0;
}

static int join_path(mrs_file directory, const char *name, wchar_t out[static PATH_CAPACITY])
{
    const wchar_t *parent = ((const open_file *)directory)->path;
    int length = (int)wcslen(parent);
    wcscpy(out, parent);
    if (out[length - 1] != L'\\')
        out[length++] = L'\\';
    if (length == PATH_CAPACITY)
        return ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, 0, name, -1, out + length, PATH_CAPACITY - length)
               ? 0
               : get_errno();
}

/* Returns 0 if `path` is a directory. */
static int check_directory(const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return get_errno();
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
}

static int wrap_handle(HANDLE handle, const wchar_t *directory_path, mrs_file *out)
{
    size_t path_size = (wcslen(directory_path) + 1) * sizeof(wchar_t);
    open_file *file = LocalAlloc(LMEM_FIXED, sizeof *file + path_size);
    if (!file)
        return ENOMEM;
    *file = (open_file){.handle = handle, .is_directory = *directory_path != L'\0'};
    memcpy(file->path, directory_path, path_size);
    *out = (mrs_file)file;
    return 0;
}

static HANDLE get_handle(mrs_file file)
{
    return ((const open_file *)file)->handle;
}

int mrs_open_stream(const char *path, FILE **stream)
{
    wchar_t wide_path[PATH_CAPACITY];
    int code = convert_path(path, wide_path);
    if (code)
        return code;
    if (check_directory(wide_path) == 0)
        return EISDIR;
    *stream = _wfopen(wide_path, L"rbN");
    return *stream ? 0 : errno == EINVAL ? ENOENT : errno;
}

int mrs_create_directories(const char *path)
{
    wchar_t wide_path[PATH_CAPACITY];
    int code = convert_path(path, wide_path);
    if (code)
        return code;
    /* The prefixes include some that cannot be created, such as the drive, so only the last call's
     * result counts. */
    for (wchar_t *end = wcschr(wide_path, L'\\'); end; end = wcschr(end + 1, L'\\')) {
        *end = L'\0';
        CreateDirectoryW(wide_path, nullptr);
        *end = L'\\';
    }
    code = CreateDirectoryW(wide_path, nullptr) ? 0 : get_errno();
    return GetFileAttributesW(wide_path) == INVALID_FILE_ATTRIBUTES ? code : 0;
}

int mrs_open_directory(const char *path, mrs_file *directory)
{
    *directory = MRS_NO_FILE;
    wchar_t wide_path[PATH_CAPACITY];
    int code = convert_path(path, wide_path);
    if (!code)
        code = check_directory(wide_path);
    return code ? code : wrap_handle(INVALID_HANDLE_VALUE, wide_path, directory);
}

/* The lock is a file that is open without sharing. The system deletes it when its handle closes. */
bool mrs_lock_directory(mrs_file directory)
{
    wchar_t path[PATH_CAPACITY];
    if (join_path(directory, "solve.lock", path))
        return true;
    HANDLE lock = CreateFileW(path, GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    ((open_file *)directory)->handle = lock;
    /* A read-only directory cannot be locked, but nobody can write to it either. */
    return lock != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION;
}

void mrs_unlock_directory(mrs_file directory)
{
    open_file *file = (open_file *)directory;
    if (file->handle != INVALID_HANDLE_VALUE)
        CloseHandle(file->handle);
    file->handle = INVALID_HANDLE_VALUE;
}

uint64_t mrs_get_free_disk_bytes(mrs_file directory)
{
    wchar_t path[PATH_CAPACITY];
    ULARGE_INTEGER available;
    if (join_path(directory, "", path) || !GetDiskFreeSpaceExW(path, &available, nullptr, nullptr))
        return UINT64_MAX;
    return available.QuadPart;
}

static int open_in(mrs_file directory, const char *name, DWORD access, DWORD disposition,
                   mrs_file *file)
{
    *file = MRS_NO_FILE;
    wchar_t path[PATH_CAPACITY];
    int code = join_path(directory, name, path);
    if (code)
        return code;
    /* Without the backup flag, opening a directory would fail instead of giving size 0. */
    HANDLE handle =
        CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return get_errno();
    code = wrap_handle(handle, L"", file);
    if (code)
        CloseHandle(handle);
    return code;
}

int mrs_open_file(mrs_file directory, const char *name, mrs_file *file, uint64_t *size)
{
    int code = open_in(directory, name, GENERIC_READ, OPEN_EXISTING, file);
    if (code)
        return code;
    BY_HANDLE_FILE_INFORMATION status;
    bool is_regular = GetFileInformationByHandle(get_handle(*file), &status) &&
                      !(status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    *size = is_regular ? (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow : 0;
    return 0;
}

int mrs_create_file(mrs_file directory, const char *name, mrs_file *file)
{
    mrs_remove_file(directory, name);
    return open_in(directory, name, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, file);
}

/* Reads into `destination` if it is not null, and otherwise writes `source`. */
static int transfer(mrs_file file, uint64_t offset, char *destination, const char *source,
                    size_t count)
{
    constexpr size_t MAX_CHUNK_BYTES = 1 << 30;
    for (size_t done = 0; done < count;) {
        OVERLAPPED position = {.Offset = (DWORD)(offset + done),
                               .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD chunk = (DWORD)mrs_min(count - done, MAX_CHUNK_BYTES), transferred = 0;
        if (destination
                ? !ReadFile(get_handle(file), destination + done, chunk, &transferred, &position)
                : !WriteFile(get_handle(file), source + done, chunk, &transferred, &position))
            return get_errno();
        if (!transferred)
            return EIO;
        done += transferred;
    }
    return 0;
}

int mrs_read_file(mrs_file file, uint64_t offset, void *bytes, size_t count)
{
    return transfer(file, offset, bytes, nullptr, count);
}

int mrs_write_file(mrs_file file, uint64_t offset, const void *bytes, size_t count)
{
    return transfer(file, offset, nullptr, bytes, count);
}

/* A directory needs no flush, because mrs_rename_file() writes through. */
int mrs_sync_file(mrs_file file)
{
    return ((const open_file *)file)->is_directory || FlushFileBuffers(get_handle(file))
               ? 0
               : get_errno();
}

int mrs_close_file(mrs_file file)
{
    if (file == MRS_NO_FILE)
        return 0;
    int code =
        get_handle(file) == INVALID_HANDLE_VALUE || CloseHandle(get_handle(file)) ? 0 : get_errno();
    LocalFree((HLOCAL)file);
    return code;
}

int mrs_rename_file(mrs_file directory, const char *name, const char *new_name)
{
    wchar_t path[PATH_CAPACITY], new_path[PATH_CAPACITY];
    int code = join_path(directory, name, path);
    if (code || (code = join_path(directory, new_name, new_path)))
        return code;
    /* Windows cannot replace a file that a probe or a virus scanner has open. Both hold it briefly,
     * so retry for up to four seconds. */
    constexpr DWORD MAX_DELAY_MS = 2048;
    for (DWORD delay_ms = 1;
         !MoveFileExW(path, new_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         delay_ms *= 2) {
        code = get_errno();
        if (code != EACCES || delay_ms > MAX_DELAY_MS)
            return code;
        Sleep(delay_ms);
    }
    return 0;
}

void mrs_remove_file(mrs_file directory, const char *name)
{
    wchar_t path[PATH_CAPACITY];
    if (!join_path(directory, name, path))
        DeleteFileW(path);
}

uint64_t mrs_get_process_id(void)
{
    return GetCurrentProcessId();
}
