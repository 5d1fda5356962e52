// The sky is also the level's sun.
textures/garden/sky
{
	qer_editorimage textures/garden/sky.jpg
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sun 1 0.92 0.76 130 -60 55
	q3map_skylight 85 3
	skyParms - 512 -
	{
		map textures/garden/sky.jpg
		tcMod scroll 0.01 0.004
	}
}
