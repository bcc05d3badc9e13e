"""Routes of import, export and redaction."""

from django.urls import path

from annotation.api import files
from annotation.views import demo, exporting, importing, removing

site = [path("demo/", demo.demo, name="demo")]
pages = [
    path("import/", importing.upload, name="import"),
    path("import/<uuid:batch>/", importing.preview_batch, name="preview"),
    path("export/", exporting.export, name="export"),
    path("jobs/<int:pk>/file/", exporting.download, name="download"),
    path("remove/", removing.remove, name="remove"),
    path("delete/", removing.delete_corpus, name="delete-corpus"),
]
api = [
    path("imports/", files.imports, name="api-imports"),
    path("exports/", files.exports, name="api-exports"),
    path("documents/", files.documents, name="api-documents"),
    path("jobs/<int:pk>/file/", files.download, name="api-download"),
]
