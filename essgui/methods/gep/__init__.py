"""Gene expression programming (Ferreira 2001), as Zhong et al. 2013 applied it."""
