"""Darwin Core Archives for GBIF (https://dwc.tdwg.org/text/)."""
