"""The forms, page data and JSON forms of disputes, rulings and corrections."""
