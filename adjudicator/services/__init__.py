"""What people do with a store. Each package exports what the pages and the API may use."""
