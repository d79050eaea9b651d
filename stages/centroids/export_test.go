package centroids

// FitSampled is Fit with a sample of the given size.
var FitSampled = fit
