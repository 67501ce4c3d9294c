"""Everything that a user can ask for, as typed functions and methods with no web framework in them.

The command, the routes, the page and the bot only convert input for these and render what comes back.
A route's JSON keys are the parameters' names (see `web.requests`), so those names are promised.
"""
