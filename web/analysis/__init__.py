"""What the pages and the API share for why, compare, what if, quick questions and the offline replay."""
