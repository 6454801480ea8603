"""Known writers to search among: a saved gallery, or a folder that stands for one."""
