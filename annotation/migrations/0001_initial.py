import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import annotation.models.fields
import annotation.models.machine
import annotation.models.stored_units


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("guidelines", models.TextField(blank=True)),
                ("system", models.CharField(default="hybrid", max_length=30)),
                (
                    "retraining",
                    models.CharField(
                        choices=[
                            (
                                "growth",
                                "When the gold has grown, and every night if anything changed",
                            ),
                            ("nightly", "Every night if anything changed"),
                            ("manual", "Only on request"),
                        ],
                        default="growth",
                        max_length=10,
                    ),
                ),
                (
                    "retraining_growth",
                    models.IntegerField(default=30, help_text="In percent of the last gold"),
                ),
                (
                    "passage_order",
                    models.CharField(
                        choices=[
                            ("teaching", "Those that teach the model most"),
                            ("document", "In the order of the documents"),
                        ],
                        default="teaching",
                        max_length=10,
                    ),
                ),
                ("doubt_threshold", models.FloatField(default=0.9)),
                ("blind_share", models.FloatField(default=0.05)),
                ("double_share", models.FloatField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.IntegerField(help_text="From 1 in each corpus; never used twice"),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("accepted", "accepted"),
                            ("held_back", "held back"),
                            ("pruned", "pruned"),
                        ],
                        default="accepted",
                        max_length=10,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[("trained", "Trained"), ("uploaded", "Uploaded")],
                        default="trained",
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True, help_text="Why it went live, or did not", max_length=400
                    ),
                ),
                (
                    "tokens",
                    models.IntegerField(default=0, help_text="Of gold that it learned from"),
                ),
                (
                    "left_out",
                    models.IntegerField(
                        default=0, help_text="Long messages that are also in dev or test"
                    ),
                ),
                (
                    "folder",
                    models.CharField(
                        blank=True, help_text="In storage; empty if pruned", max_length=200
                    ),
                ),
                ("manifest", annotation.models.fields.PlainJSON(default=dict)),
                (
                    "last_revision",
                    models.BigIntegerField(
                        default=0,
                        help_text="Revisions with a higher id came after its training data was read",
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="model_versions",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(help_text="In the document, from 0")),
                ("text", annotation.models.fields.ExactText()),
                (
                    "spans",
                    annotation.models.fields.PlainJSON(
                        help_text="[start, end] of each token, in code points"
                    ),
                ),
                ("token_count", models.IntegerField()),
                ("speaker", annotation.models.fields.ExactText(blank=True)),
                (
                    "time",
                    models.CharField(
                        blank=True, help_text="ISO 8601, as the file gives it", max_length=40
                    ),
                ),
                ("kind", models.CharField(default="text", max_length=6)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("metadata", annotation.models.fields.PlainJSON(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("role", models.CharField(help_text="A worker's queue, or “sweep”", max_length=20)),
                ("seen", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "digest",
                    models.CharField(help_text="SHA-256 of the token", max_length=64, unique=True),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QualityReport",
            fields=[
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotation.corpus",
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(help_text="Of the work that they describe", max_length=200),
                ),
                ("figures", annotation.models.fields.PlainJSON()),
                ("counted", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="TrainingLog",
            fields=[
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotation.corpus",
                    ),
                ),
                ("last_number", models.IntegerField(default=0)),
                (
                    "tried_tokens",
                    models.IntegerField(
                        default=0,
                        help_text="Training gold at the last attempt, whether or not that succeeded",
                    ),
                ),
                (
                    "learned",
                    models.CharField(
                        blank=True,
                        help_text="Digest of the gold and settings of the last model",
                        max_length=64,
                    ),
                ),
                ("night_checked", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("test", "test gold"),
                            ("dev", "dev gold"),
                            ("cross_fitted", "cross-fitted estimates"),
                            ("none", "nothing"),
                        ],
                        max_length=15,
                    ),
                ),
                ("result", annotation.models.fields.PlainJSON()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Changeset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edit", "Edit"),
                            ("bulk", "Bulk"),
                            ("import", "Import"),
                            ("curation", "Curation"),
                            ("undo", "Undo"),
                        ],
                        max_length=10,
                    ),
                ),
                ("request_id", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("description", annotation.models.fields.ExactText(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changesets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="annotation.changeset",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changesets",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "population",
                    models.IntegerField(help_text="The gold messages that it was drawn from"),
                ),
                (
                    "last_revision",
                    models.BigIntegerField(help_text="Later decisions by curators are its checks"),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audits",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", annotation.models.fields.ExactText()),
                (
                    "state",
                    models.CharField(
                        choices=[("hidden", "Hidden"), ("ready", "Ready")],
                        default="hidden",
                        max_length=10,
                    ),
                ),
                (
                    "digest",
                    models.CharField(help_text="SHA-256 of the imported file", max_length=64),
                ),
                ("format", models.CharField(max_length=20)),
                ("speakers", annotation.models.fields.PlainJSON(default=list)),
                (
                    "message_count",
                    models.IntegerField(default=0, help_text="Messages that have tokens"),
                ),
                ("token_count", models.IntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "model",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="evaluation",
                        serialize=False,
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("test", "test gold"),
                            ("dev", "dev gold"),
                            ("cross_fitted", "cross-fitted estimates"),
                            ("none", "nothing"),
                        ],
                        max_length=15,
                    ),
                ),
                ("tokens", models.IntegerField(default=0)),
                ("accuracy", models.FloatField(null=True)),
                ("lookup_accuracy", models.FloatField(null=True)),
                (
                    "report",
                    annotation.models.fields.PlainJSON(
                        default=dict, help_text="The engine's report; its errors are Mistake rows"
                    ),
                ),
                (
                    "statistics",
                    annotation.models.fields.PlainJSON(
                        default=dict, help_text="Of all the gold at the time"
                    ),
                ),
                (
                    "estimates",
                    annotation.models.fields.PlainJSON(
                        default=list,
                        help_text="[revision, tokens right] per training message, cross-fitted",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="corpus",
            name="live_model",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotation.modelversion",
            ),
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="forecast",
                        serialize=False,
                        to="annotation.message",
                    ),
                ),
                ("units", annotation.models.machine.SuggestedUnits()),
            ],
        ),
        migrations.CreateModel(
            name="Gold",
            fields=[
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="gold",
                        serialize=False,
                        to="annotation.message",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("finished", "Finished"),
                            ("excluded", "Excluded"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("imported", "Imported"),
                            ("single", "Single"),
                            ("agreed", "Agreed"),
                            ("curated", "Curated"),
                        ],
                        max_length=10,
                    ),
                ),
                ("token_count", models.IntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="message",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="annotation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="document",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="annotation.document",
            ),
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("note", "Note"), ("question", "Question"), ("answer", "Answer")],
                        default="note",
                        max_length=10,
                    ),
                ),
                (
                    "token",
                    models.IntegerField(
                        help_text="The first token of the unit that it is about", null=True
                    ),
                ),
                ("text", annotation.models.fields.ExactText()),
                ("request_id", models.UUIDField(null=True, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "read",
                    models.DateTimeField(help_text="When the asker saw this answer", null=True),
                ),
                (
                    "answers",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="annotation.comment",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="annotation.message",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("suggest", "Suggest"),
                            ("ask", "Normalize a text"),
                            ("import_files", "Import"),
                            ("export", "Export"),
                            ("undo", "Undo"),
                            ("tidy", "Tidy up"),
                            ("redact", "Redact"),
                            ("forecast", "Record the model's forecast"),
                            ("quality", "Count the quality figures"),
                            ("train", "Train"),
                            ("adopt_model", "Check an uploaded model"),
                            ("compare", "Compare systems"),
                            ("normalize", "Normalize everything"),
                            ("normalize_chunk", "Normalize a part"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="Only one active job has a given key", max_length=100
                    ),
                ),
                ("params", annotation.models.fields.PlainJSON(default=dict)),
                ("result", annotation.models.fields.PlainJSON(default=dict)),
                ("error", annotation.models.fields.ExactText(blank=True)),
                ("progress", models.FloatField(default=0)),
                ("step", annotation.models.fields.ExactText(blank=True)),
                ("attempt", models.IntegerField(default=0)),
                (
                    "process",
                    models.CharField(blank=True, help_text="The one that runs it", max_length=32),
                ),
                (
                    "by_command",
                    models.BooleanField(
                        default=False, help_text="It runs in a terminal, so no worker resumes it"
                    ),
                ),
                (
                    "lease",
                    models.DateTimeField(
                        help_text="When the sweep rings again if queued, or gives up on its worker",
                        null=True,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("started", models.DateTimeField(null=True)),
                ("ended", models.DateTimeField(null=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "requested_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="documents",
                to="annotation.job",
            ),
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(help_text="SHA-256 of its secret", max_length=64, unique=True),
                ),
                (
                    "role",
                    models.SmallIntegerField(
                        choices=[(1, "Annotator"), (2, "Curator"), (3, "Manager")], null=True
                    ),
                ),
                (
                    "note",
                    models.CharField(blank=True, help_text="Whom it is meant for", max_length=100),
                ),
                ("expires", models.DateTimeField()),
                (
                    "corpus",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "issuer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "resets",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reset_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.SmallIntegerField(
                        choices=[(1, "Annotator"), (2, "Curator"), (3, "Manager")]
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("before", annotation.models.fields.ExactText()),
                ("source", annotation.models.fields.ExactText()),
                ("after", annotation.models.fields.ExactText()),
                ("gold", annotation.models.fields.ExactText()),
                ("predicted", annotation.models.fields.ExactText()),
                ("confidence", models.FloatField()),
                ("familiarity", models.CharField(max_length=10)),
                ("type", models.CharField(max_length=5)),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.message",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "typed_by",
                    models.ForeignKey(
                        help_text="Empty while the type is the rule's",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField()),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")], max_length=5
                    ),
                ),
                (
                    "draw",
                    models.FloatField(
                        help_text="A fixed random number in [0, 1), for sampling and order"
                    ),
                ),
                (
                    "priority",
                    models.IntegerField(
                        default=0, help_text="Higher teaches more; train passages only"
                    ),
                ),
                (
                    "blind",
                    models.BooleanField(default=False, help_text="Annotated without suggestions"),
                ),
                (
                    "annotators",
                    models.SmallIntegerField(
                        default=1, help_text="Fixed once anyone has saved here"
                    ),
                ),
                ("message_count", models.IntegerField(help_text="Messages that have tokens")),
                ("token_count", models.IntegerField()),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="annotation.document",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="message",
            name="passage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="annotation.passage",
            ),
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("leased", "Leased"), ("withdrawn", "Withdrawn")],
                        default="leased",
                        max_length=10,
                    ),
                ),
                (
                    "expires",
                    models.DateTimeField(
                        help_text="From then on, someone else may be given the work"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.passage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservations",
                        to="annotation.document",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "capacity",
                    models.CharField(
                        choices=[
                            ("annotator", "Annotator"),
                            ("curator", "Curator"),
                            ("import", "Import"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("finished", "Finished"),
                            ("excluded", "Excluded"),
                        ],
                        max_length=10,
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=35)),
                ("units", annotation.models.stored_units.StoredUnits()),
                (
                    "active_ms",
                    models.IntegerField(default=0, help_text="Active time since the base revision"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "base",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="annotation.revision",
                    ),
                ),
                (
                    "changeset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="annotation.changeset",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="annotation.message",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "audit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="annotation.audit",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.message",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_key", annotation.models.fields.ExactText()),
                ("target", annotation.models.fields.ExactText()),
                ("reason", annotation.models.fields.ExactText()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("target", annotation.models.fields.ExactText()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.message",
                    ),
                ),
                (
                    "ruling",
                    models.ForeignKey(
                        help_text="The ruling to which this unit is an exception, if that was the finding",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exceptions",
                        to="annotation.ruling",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("target", annotation.models.fields.ExactText()),
                ("proposed", annotation.models.fields.ExactText()),
                (
                    "confidence",
                    models.FloatField(help_text="The model's probability of `proposed`"),
                ),
                ("score", models.FloatField(help_text="Higher for a likelier slip")),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.message",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StandardText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", annotation.models.fields.ExactText()),
                ("file", models.CharField(help_text="In storage, as UTF-8", max_length=200)),
                ("digest", models.CharField(max_length=64)),
                ("lines", models.IntegerField()),
                ("words", models.IntegerField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standard_texts",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("units", annotation.models.machine.SuggestedUnits()),
                (
                    "message",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="annotation.message",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="annotation.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold", models.BooleanField()),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("source", annotation.models.fields.ExactText()),
                ("source_key", annotation.models.fields.ExactText()),
                ("target", annotation.models.fields.ExactText()),
                ("target_key", annotation.models.fields.ExactText()),
                (
                    "provenance",
                    models.CharField(
                        choices=[
                            ("typed", "typed"),
                            ("picked", "picked from the candidates"),
                            ("accepted", "accepted singly"),
                            ("swept", "confirmed with the message"),
                            ("bulk", "applied in bulk"),
                            ("imported", "imported"),
                            ("adopted", "adopted by a curator"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="annotation.document",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="annotation.message",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        help_text="In double annotation, the only person who may see it",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="annotation.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "capacity",
                    models.CharField(
                        choices=[
                            ("annotator", "Annotator"),
                            ("curator", "Curator"),
                            ("import", "Import"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("finished", "Finished"),
                            ("excluded", "Excluded"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="annotation.message",
                    ),
                ),
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="version",
                        to="annotation.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WordType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", annotation.models.fields.ExactText()),
                (
                    "count",
                    models.IntegerField(help_text="Changes in the same transaction as its tokens"),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_types",
                        to="annotation.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField()),
                (
                    "message",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.message",
                    ),
                ),
                (
                    "word_type",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="annotation.wordtype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Undo",
            fields=[
                (
                    "changeset",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="undo",
                        serialize=False,
                        to="annotation.changeset",
                    ),
                ),
                (
                    "reached",
                    models.BigIntegerField(default=0, help_text="The last revision dealt with"),
                ),
                ("complete", models.BooleanField(default=False)),
                ("restored", models.IntegerField(default=0, help_text="Units")),
                ("edited_since", models.IntegerField(default=0, help_text="Units left alone")),
                (
                    "curated",
                    models.IntegerField(
                        default=0, help_text="Messages left alone as a curator's gold"
                    ),
                ),
                (
                    "reopened",
                    models.IntegerField(default=0, help_text="Messages that are no longer done"),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(fields=("corpus", "number"), name="model_number"),
        ),
        migrations.AddField(
            model_name="forecast",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="forecasts",
                to="annotation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="gold",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="gold",
            name="document",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gold",
                to="annotation.document",
            ),
        ),
        migrations.AddField(
            model_name="gold",
            name="passage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gold",
                to="annotation.passage",
            ),
        ),
        migrations.AddField(
            model_name="gold",
            name="revision",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gold",
                to="annotation.revision",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "lease"], name="jobs_for_the_sweep"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("state__in", ["queued", "running"]), models.Q(("key", ""), _negated=True)
                ),
                fields=("key",),
                name="one_active_job_per_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("corpus", "person"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(
                fields=("document", "position"), name="passage_in_document"
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                models.Func("speaker", template="SUBSTR(%(expressions)s, 1, 200)"),
                models.F("corpus"),
                models.F("id"),
                name="messages_of_a_speaker",
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("passage", "person"), name="one_assignment"),
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(
                fields=("document", "person"), name="one_reservation"
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(fields=("corpus", "source_key"), name="one_ruling"),
        ),
        migrations.AddConstraint(
            model_name="standardtext",
            constraint=models.UniqueConstraint(fields=("corpus", "digest"), name="one_text"),
        ),
        migrations.AddConstraint(
            model_name="suggestion",
            constraint=models.UniqueConstraint(fields=("message", "model"), name="one_suggestion"),
        ),
        migrations.AddIndex(
            model_name="unit",
            index=models.Index(fields=["message", "start"], name="unit_at_a_token"),
        ),
        migrations.AddIndex(
            model_name="unit",
            index=models.Index(fields=["corpus", "source_key", "id"], name="latest_of_a_spelling"),
        ),
        migrations.AddIndex(
            model_name="unit",
            index=models.Index(
                fields=["corpus", "source_key", "target_key", "gold", "owner", "document"],
                name="readings_of_a_spelling",
            ),
        ),
        migrations.AddIndex(
            model_name="unit",
            index=models.Index(
                fields=[
                    "corpus",
                    "target_key",
                    "source_key",
                    "gold",
                    "owner",
                    "document",
                    "message",
                    "start",
                ],
                name="spellings_of_a_reading",
            ),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                fields=("message", "author", "capacity"), name="one_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="wordtype",
            constraint=models.UniqueConstraint(fields=("corpus", "key"), name="word_type_key"),
        ),
        migrations.AddIndex(
            model_name="token",
            index=models.Index(
                fields=["word_type", "message", "position"], name="occurrences_of_a_word"
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("message", "position"), name="token_place"),
        ),
    ]
