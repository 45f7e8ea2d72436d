"""What `rate` and `backtest` say."""
