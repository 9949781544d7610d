"""Which of a project's files go into a build, for a site or a desktop program."""
