"""What is measured in Chromium, without a GPU, against a real server."""
