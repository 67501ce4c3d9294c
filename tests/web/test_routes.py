import re

from textkit.web.routes import all_routes, find


def test_every_route_is_found_at_its_address():
    routes = list(all_routes())
    assert [find(route.method, re.sub(r"{\w+}", "x", route.path))[0] for route in routes] == routes
