"""The Gradio page: a module and a template for each tab, drawing, visitor identity. No logic of the bot."""
