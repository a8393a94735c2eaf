"""The parts of kSVM: the cells, and the model inside each."""
