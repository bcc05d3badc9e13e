"""A storage that, like an object store, offers no local paths."""

from django.core.files.storage import FileSystemStorage, Storage


class RemoteStorage(Storage):
    def __init__(self, location):
        disk = FileSystemStorage(location)
        for name in ("_open", "_save", "delete", "exists", "listdir", "size", "get_modified_time"):
            setattr(self, name, getattr(disk, name))
