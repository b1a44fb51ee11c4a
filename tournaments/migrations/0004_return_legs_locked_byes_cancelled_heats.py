from django.db import migrations, models


def mark_return_legs(apps, _schema_editor):
    """A return leg used to be asked for by planning enough rounds to meet everyone twice."""
    stages = apps.get_model("tournaments", "Stage").objects
    for stage in stages.filter(format="round_robin", planned_rounds__isnull=False):
        seated = stage.entries.filter(
            entrant__attendances__round__stage=stage,
            entrant__attendances__presence__in=["in", "bye"],
        )
        count = (
            seated.distinct().count()
            or stage.entries.exclude(entrant__status__in=["waiting", "dropped"]).count()
        )
        if count > 1 and stage.planned_rounds >= 2 * (count - 1 + count % 2):
            stages.filter(pk=stage.pk).update(return_leg=True)


def forget_knockout_standings(apps, _schema_editor):
    """They had byes in last place, and are worked out again when next read."""
    apps.get_model("tournaments", "Standings").objects.filter(stage__format="knockout").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_forfeits_and_lowest_wins"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendance",
            name="locked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="slot",
            name="cancelled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="return_leg",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="attendance",
            name="presence",
            field=models.CharField(
                choices=[("in", "In"), ("out", "Out"), ("bye", "Bye"), ("idle", "Idle")],
                max_length=8,
            ),
        ),
        migrations.RunPython(mark_return_legs, migrations.RunPython.noop),
        migrations.RunPython(forget_knockout_standings, migrations.RunPython.noop),
    ]
