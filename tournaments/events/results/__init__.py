"""Tables' results and penalties, from the desk and from phones."""
