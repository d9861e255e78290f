"""Charts, and the pyqtgraph parts that every plot is made of."""
