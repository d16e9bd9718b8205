"""Heavy work on people's files, in a child process."""
