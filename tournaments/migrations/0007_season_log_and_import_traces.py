import secrets

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def erase_import_traces(apps: Apps, _schema_editor: object) -> None:
    """Digests of an anonymised player's name, and of their plays, could be matched by guessing."""
    apps.get_model("tournaments", "ImportedName").objects.filter(player__anonymised=True).delete()
    plays, lines = (apps.get_model("tournaments", name).objects for name in ("Play", "ResultLine"))
    theirs = lines.filter(entrant__player__anonymised=True).values("result__table")
    imported = plays.exclude(source_key="").exclude(source_key__startswith="sent:")
    for pk in list(imported.filter(table__in=theirs).values_list("pk", flat=True)):
        plays.filter(pk=pk).update(source_key=f"anonymous:{secrets.token_hex(16)}")


def drop_tallies(apps: Apps, _schema_editor: object) -> None:
    """Shared wins and the plays of a season's closing day are counted differently now."""
    apps.get_model("tournaments", "Tally").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="play",
            name="first_game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="corrected_plays",
                to="tournaments.game",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="first_played_on",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="rating",
            name="wins",
            field=models.FloatField(),
        ),
        migrations.CreateModel(
            name="SeasonEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actor", models.CharField(blank=True, max_length=150)),
                ("action", models.CharField(max_length=32)),
                ("details", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="season_entries",
                        to="tournaments.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.season",
                    ),
                ),
            ],
        ),
        migrations.RunPython(erase_import_traces, migrations.RunPython.noop),
        migrations.RunPython(drop_tallies, drop_tallies),
    ]
