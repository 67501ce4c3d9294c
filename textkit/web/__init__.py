"""The routes of /v1 and of the page, and the server that carries them. They only convert and render."""
