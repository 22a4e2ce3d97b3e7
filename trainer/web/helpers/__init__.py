"""What views share: reading a request, and making a reply."""
