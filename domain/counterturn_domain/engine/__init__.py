"""The referee that both rule systems run on. It never imports either."""
