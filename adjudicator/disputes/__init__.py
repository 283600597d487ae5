"""Disputes, the findings proposed for them, rulings, precedents and corrections."""
