"""How things look in more than one mode. Pictures read the rules, and never change them."""
