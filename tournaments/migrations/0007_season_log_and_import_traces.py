import secrets

import django.db.models.deletion
import tournaments.models.fields
from django.db import migrations, models


def erase_import_traces(apps, _schema_editor):
    """Digests of an anonymised player's name, and of their plays, could be matched by guessing."""
    apps.get_model("tournaments", "ImportedName").objects.filter(player__anonymised=True).delete()
    Play, ResultLine = (apps.get_model("tournaments", name) for name in ("Play", "ResultLine"))
    theirs = ResultLine.objects.filter(entrant__player__anonymised=True).values("result__table")
    imported = Play.objects.exclude(source_key="").exclude(source_key__startswith="sent:")
    for pk in list(imported.filter(table__in=theirs).values_list("pk", flat=True)):
        Play.objects.filter(pk=pk).update(source_key=f"anonymous:{secrets.token_hex(16)}")


def drop_tallies(apps, _schema_editor):
    """Shared wins and the plays of a season's closing day are counted differently now."""
    apps.get_model("tournaments", "Tally").objects.all().delete()


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0006_receipts'),
    ]

    operations = [
        migrations.AddField(
            model_name='play',
            name='first_game',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='corrected_plays', to='tournaments.game'),
        ),
        migrations.AddField(
            model_name='play',
            name='first_played_on',
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name='rating',
            name='wins',
            field=tournaments.models.fields.FractionField(),
        ),
        migrations.CreateModel(
            name='SeasonEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor', models.CharField(blank=True, max_length=150)),
                ('action', models.CharField(max_length=32)),
                ('details', models.JSONField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='season_entries', to='tournaments.player')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='tournaments.season')),
            ],
        ),
        migrations.RunPython(erase_import_traces, migrations.RunPython.noop),
        migrations.RunPython(drop_tallies, migrations.RunPython.noop),
    ]
