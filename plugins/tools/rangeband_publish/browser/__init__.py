"""What runs in the browser. Each file is copied into a site by itself, so neither imports from this package."""
