"""Routes of training, models and reports."""

from django.urls import path

from annotation.api import models as models_api
from annotation.api import normalizing as normalizing_api
from annotation.views import charts, comparisons, mistakes, models, normalizing, reports, training

site = [path("charts/<scheme>/<signed>.svg", charts.picture, name="chart")]
pages = [
    path("models/", models.models, name="models"),
    path("models/retrain/", models.retrain, name="retrain"),
    path("models/upload/", models.upload, name="upload-model"),
    path("models/<int:number>/", reports.report, name="model"),
    path("models/<int:number>/report.json", reports.report_as_json, name="report-json"),
    path("models/<int:number>/report.xlsx", reports.report_as_workbook, name="report-xlsx"),
    path("models/<int:number>/errors/", mistakes.mistakes, name="mistakes"),
    path("models/<int:number>/threshold/", reports.set_threshold, name="doubt-threshold"),
    path("models/<int:number>/make-live/", models.make_live, name="make-live"),
    path("models/<int:number>/download/", models.download, name="download-model"),
    path("comparisons/", comparisons.comparisons, name="comparisons"),
    path("comparisons/models/", comparisons.compare_models, name="compare-models"),
    path("comparisons/systems/", comparisons.compare_systems, name="compare-systems"),
    path("comparisons/<int:pk>/", comparisons.comparison, name="comparison"),
    path("statistics/", reports.statistics, name="statistics"),
    path("normalize/", normalizing.normalize, name="normalize"),
    path("training/", training.training, name="training"),
    path("training/texts/", training.add_text, name="add-text"),
    path("training/texts/<int:pk>/remove/", training.remove_text, name="remove-text"),
]
api = [
    path("train/", models_api.train, name="api-train"),
    path("models/", models_api.models, name="api-models"),
    path("models/upload/", models_api.upload, name="api-upload-model"),
    path("models/<int:number>/", models_api.model, name="api-model"),
    path("models/<int:number>/report/", models_api.report, name="api-report"),
    path("models/<int:number>/archive/", models_api.archive, name="api-model-archive"),
    path("models/<int:number>/make-live/", models_api.make_live, name="api-make-live"),
    path("errors/<int:pk>/type/", models_api.mistake_type, name="api-mistake-type"),
    path("normalize/", normalizing_api.normalize, name="api-normalize"),
    path("normalize-everything/", normalizing_api.everything, name="api-normalize-everything"),
]
