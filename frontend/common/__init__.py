"""What all pages share: the dispatcher of actions, forms, errors and middleware."""
