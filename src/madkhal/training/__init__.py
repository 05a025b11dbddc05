"""The lexicon compiler, the networks and their recipes. Nothing at run time imports this."""
