import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_season_log_and_import_traces")]

    operations = [
        migrations.RenameModel("Outing", "RatedSeat"),
        migrations.RenameIndex("ratedseat", new_name="rated_seat_order", old_name="outing_order"),
        migrations.AlterField(
            "ratedseat",
            "tally",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rated_seats",
                to="tournaments.tally",
            ),
        ),
        # Made again, since these indexes would otherwise keep the old table's name in theirs.
        *(
            migrations.AlterField("ratedseat", name, models.BigIntegerField(db_index=indexed))
            for indexed in (False, True)
            for name in ("event_id", "table_id", "player_id")
        ),
    ]
