# Doxygen knows neither the anchors that repository viewers give headings nor the files outside
# docs/. Links to another page lose their anchor, and the rest become plain text.
s/(\]\([^):]+\.md)#[^)]*\)/\1)/g
s/\[([^]]*)\]\((#|(\.\.\/)+(README|CHANGELOG|examples|include|lib|tests))[^)]*\)/\1/g

# The pages of games/ and internals/ nest under the page whose table lists them.
s/^\| \[`?([^]`]*)`?\]\(games\/([^)]*)\.md\)/| @subpage md_games_2\2 "\1"/
s/^\| \[([^]]*)\]\(\.\/([^)]*)\.md\)/| @subpage md_internals_2\2 "\1"/

# Doxygen copies the images into one directory with the pages.
s/\]\((\.\.\/)?images\//](/g
