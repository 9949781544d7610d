"""The four short scenes, with no words, in which a parcel crosses the city from dusk to dawn."""
