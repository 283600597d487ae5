"""What every game's board is drawn with: markup, shapes, symbols, tokens and the legend."""
