"""The experiments of Brink et al. (2008) and of Kore and Apte (2016), on any corpus."""
