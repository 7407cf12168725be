"""What is shown of an event, on the workbook's sheets and on the posted page alike."""
