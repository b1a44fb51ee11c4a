"""A stage's picture, for the schema. `events/pictures/` makes the data itself."""

from rest_framework import serializers as s

from tournaments.api.outputs import Output, VersionOutput


class PictureSeatOutput(Output):
    player_id = s.IntegerField(allow_null=True)
    score = s.CharField(allow_null=True, help_text="In a series, the games won so far.")
    place = s.IntegerField(allow_null=True)
    forfeit = s.BooleanField()
    side = s.IntegerField(required=False, help_text="Partners have the same one.")


class BracketSeatOutput(PictureSeatOutput):
    label = s.CharField(allow_blank=True)  # type: ignore[assignment]
    seed = s.IntegerField(allow_null=True)
    origin = s.CharField(allow_blank=True, help_text="The place in a group that feeds it: A1.")
    from_table = s.IntegerField(allow_null=True, help_text="The `number` of the table that does.")
    from_place = s.IntegerField(allow_null=True)
    empty = s.BooleanField(help_text="Nobody is coming.")
    goes_on = s.BooleanField()


class BracketTableOutput(Output):
    number = s.IntegerField(help_text="Within the bracket. Each follows those that feed it.")
    step = s.IntegerField()
    round = s.IntegerField(allow_null=True, help_text="With `table`, where it is played.")
    table = s.IntegerField(allow_null=True)
    status = s.CharField(help_text="waiting, playing or decided.")
    if_needed = s.BooleanField(help_text="A replay of the final, which may not be played.")
    seats = BracketSeatOutput(many=True)


class BracketStepOutput(Output):
    number = s.IntegerField()
    side = s.CharField(help_text="main, lower or third.")
    names = s.DictField(child=s.CharField(), help_text="By language.")


class CrossTablePlayerOutput(Output):
    player_id = s.IntegerField()
    label = s.CharField()  # type: ignore[assignment]
    rank = s.IntegerField(allow_null=True)
    points = s.CharField(allow_null=True)
    dropped = s.BooleanField()


class CrossTableGroupOutput(Output):
    number = s.IntegerField()
    name = s.CharField(allow_blank=True, help_text="Blank in a stage that has no groups.")
    players = CrossTablePlayerOutput(many=True)


class PlayedTableOutput(Output):
    number = s.IntegerField()
    status = s.CharField(help_text="playing or decided.")
    seats = PictureSeatOutput(many=True)


class PlayedRoundOutput(Output):
    number = s.IntegerField()
    tables = PlayedTableOutput(many=True)


class PictureOutput(VersionOutput):
    kind = s.CharField(allow_null=True, help_text="bracket or cross_table. Null if there is none.")
    stage = s.IntegerField(required=False)
    hidden = s.BooleanField(required=False, help_text="Results are hidden with the standings.")
    has_sides = s.BooleanField(required=False, help_text="In a bracket.")
    champion = s.IntegerField(
        required=False, allow_null=True, help_text="In a bracket. With sides, one of the winners."
    )
    steps = BracketStepOutput(many=True, required=False, help_text="In a bracket.")
    tables = BracketTableOutput(many=True, required=False, help_text="In a bracket.")
    groups = CrossTableGroupOutput(many=True, required=False, help_text="In a cross-table.")
    rounds = PlayedRoundOutput(many=True, required=False, help_text="In a cross-table.")
