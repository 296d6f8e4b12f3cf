"""The functions that `import essgui` offers: DataFrames and networkx graphs in and out."""
