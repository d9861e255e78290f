"""The loss and accuracy curves, and the pyqtgraph parts that every plot is made of."""
