"""Value portfolios day by day, from their activity, holdings and prices."""
