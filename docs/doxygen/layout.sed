# Edits the default layout that `doxygen -l` writes, since Doxygen warns of an incomplete one.
s/(type="pages" visible="yes") title=""/\1 title="Manual"/
s/(type="topics" visible="yes") title=""/\1 title="C reference"/
s/(type="(classes|files)") visible="yes"/\1 visible="no"/
/<group>/,/<\/group>/ {
    # A topic starts with its overview, and lists its functions before its types and constants.
    /<detaileddescription|<functions|<membergroups/d
    s/<briefdescription visible="yes"\/>/<briefdescription visible="no"\/><detaileddescription title="Overview"\/>/
    s/<memberdecl>/&<membergroups\/><functions\/>/
    s/<memberdef>/&<functions\/>/
}
