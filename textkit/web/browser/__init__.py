"""The same page and routes with no server: Python runs in the browser's own worker.

`tools.build_site` bundles scripts/ with the page's, where scripts/host.js takes the place of the server's.
"""
