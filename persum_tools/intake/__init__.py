"""From files, folders and stdin to documents."""
