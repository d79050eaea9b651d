"""Worst cases as code. Package catalog cuts these files into blocks for generators."""
