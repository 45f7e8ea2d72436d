"""What `chessq predict` and `chessq players` say."""
