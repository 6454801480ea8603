"""Building blocks that know nothing of a case: the theme, icons, layouts, tables and plots."""
