"""Tables as people and programs write them: files, headers, numbers, dates and coordinates."""
