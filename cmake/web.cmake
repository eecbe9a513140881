# The server and its embedded assets.
