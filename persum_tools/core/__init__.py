"""What every stage rests on: the document, options, errors, limits, arrays and the ordered parallel map."""
