"""The local judge: one game interface, one match loop, and the records they leave."""
