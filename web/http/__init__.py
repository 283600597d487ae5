"""What every feature shares: guards, errors, limits, forms and the base page."""
