"""Tables that are played in their players' own time: due dates, agreed times and rulings."""
