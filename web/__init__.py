"""Pages, board drawing, the JSON API, access and `serve`. Internal but for `web.app.create_app`."""
