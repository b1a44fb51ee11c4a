from django.db import migrations, models

SETTINGS = ("closeness_first", "return_leg")


def gather(apps, _schema_editor):
    stages = apps.get_model("tournaments", "Stage").objects
    for pk, *values in stages.values_list("pk", *SETTINGS):
        if chosen := {name: True for name, value in zip(SETTINGS, values) if value}:
            stages.filter(pk=pk).update(format_settings=chosen)


def scatter(apps, _schema_editor):
    stages = apps.get_model("tournaments", "Stage").objects
    for name in SETTINGS:
        stages.filter(**{f"format_settings__{name}": True}).update(**{name: True})


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_rated_seats")]

    operations = [
        migrations.AlterField("stage", "format", models.CharField(default="rotation", max_length=32)),
        migrations.AddField("stage", "format_settings", models.JSONField(default=dict)),
        migrations.RunPython(gather, scatter),
        # PostgreSQL alters no table that has deferred checks waiting.
        migrations.RunPython(
            lambda _apps, editor: editor.connection.check_constraints(["tournaments_stage"]),
            migrations.RunPython.noop,
        ),
        migrations.RemoveField("stage", "closeness_first"),
        migrations.RemoveField("stage", "return_leg"),
    ]
