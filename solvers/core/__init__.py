"""What every game is built from: rules, arithmetic, costs and lazy results."""
